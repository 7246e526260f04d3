package io.pagewise.cluster.grid;

import static java.util.Objects.requireNonNull;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.*;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Base64;
import sun.security.tools.keytool.CertAndKeyGen;
import sun.security.x509.X500Name;

/// The secret that one user's nodes on one machine share: a key and its certificate, which the
/// first of them makes, in a folder that nobody else can read.
public final class UserKey {
  private static final Duration VALIDITY = Duration.ofDays(100 * 365);
  private static final int CURVE_BITS = 256;

  private UserKey() {}

  /// @param admitsAnyone see [MutualTls]
  public static MutualTls in(Path folder, boolean admitsAnyone) {
    try {
      Path fresh = Files.createTempDirectory(requireNonNull(folder.getParent()), "new-key-");
      try {
        UserPrincipal user = Files.getOwner(fresh);
        if (!Files.exists(folder)) {
          generate(fresh);
          // Of nodes that start together, one succeeds.
          var _ = fresh.toFile().renameTo(folder.toFile());
        }
        PosixFileAttributes found =
            Files.readAttributes(folder, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (!found.owner().equals(user)
            || !PosixFilePermissions.toString(found.permissions()).endsWith("------")) {
          throw new IOException("it is open to other users");
        }
      } finally {
        Grid.delete(fresh.toFile());
      }
    } catch (IOException | GeneralSecurityException e) {
      throw new PagewiseException(
              SqlState.CONFIG_FILE_ERROR,
              "cannot keep the cluster's key in \"" + folder + "\": " + e.getMessage(),
              e)
          .withHint(
              "Delete that folder, or give --cluster-tls-cert, --cluster-tls-key and --cluster-tls-ca.");
    }
    Path certificate = folder.resolve("node.crt");
    return new MutualTls(certificate, folder.resolve("node.key"), certificate, admitsAnyone);
  }

  private static void generate(Path folder) throws IOException, GeneralSecurityException {
    var generator = new CertAndKeyGen("EC", "SHA256withECDSA");
    generator.generate(CURVE_BITS);
    write(folder.resolve("node.key"), "PRIVATE KEY", generator.getPrivateKey().getEncoded());
    write(
        folder.resolve("node.crt"),
        "CERTIFICATE",
        generator
            .getSelfCertificate(new X500Name("CN=pagewise"), VALIDITY.toSeconds())
            .getEncoded());
  }

  private static void write(Path file, String label, byte[] bytes) throws IOException {
    Files.writeString(
        file,
        "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
            .formatted(label, Base64.getMimeEncoder().encodeToString(bytes)));
  }
}
