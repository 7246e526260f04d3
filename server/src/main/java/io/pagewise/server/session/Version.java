package io.pagewise.server.session;

/// The version of Pagewise, and how it is reported beside the source's.
public final class Version {
  public static final String NUMBER = "0.1.0";

  private Version() {}

  /// `server_version`. The files do not say which minor version wrote them.
  static String ofServer(int majorVersion) {
    return majorVersion + ".0 (Pagewise " + NUMBER + ")";
  }
}
