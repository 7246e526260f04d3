package io.pagewise.types.system;

/// What an OID says of when its object was made.
public final class OidRanges {
  private static final int FIRST_USER = 16384;

  private OidRanges() {}

  /// Whether an object was made after `initdb`. OIDs are unsigned.
  public static boolean isUsers(int oid) {
    return Integer.compareUnsigned(oid, FIRST_USER) >= 0;
  }
}
