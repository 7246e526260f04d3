package io.pagewise.cluster.grid;

import io.grpc.util.AdvancedTlsX509TrustManager;
import io.grpc.util.CertificateUtils;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;

/// A node's certificate and key, and the authority that signed those of all nodes, as PEM files.
/// Whoever holds a certificate of that authority is a node; host names are not checked.
///
/// @param admitsAnyone whether a node with any other certificate is admitted too
public record MutualTls(Path certificate, Path key, Path authority, boolean admitsAnyone) {
  public SSLContext context() {
    char[] noPassword = {};
    try (InputStream keyText = Files.newInputStream(key)) {
      KeyStore own = emptyStore();
      own.setKeyEntry(
          "node", CertificateUtils.getPrivateKey(keyText), noPassword, read(certificate));
      var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(own, noPassword);
      var context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), new TrustManager[] {trustManager()}, null);
      return context;
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw unusable(e);
    }
  }

  public TrustManager trustManager() throws IOException, GeneralSecurityException {
    var trust =
        AdvancedTlsX509TrustManager.newBuilder()
            .setVerification(
                admitsAnyone
                    ? AdvancedTlsX509TrustManager.Verification.INSECURELY_SKIP_ALL_VERIFICATION
                    : AdvancedTlsX509TrustManager.Verification.CERTIFICATE_ONLY_VERIFICATION)
            .build();
    trust.updateTrustCredentials(read(authority));
    return trust;
  }

  public PagewiseException unusable(Exception cause) {
    return new PagewiseException(
            SqlState.CONFIG_FILE_ERROR,
            "cannot use the cluster's certificate \"%s\", key \"%s\" and authority \"%s\""
                .formatted(certificate, key, authority),
            cause)
        .withDetail(String.valueOf(cause.getMessage()))
        .withHint(
            "Give PEM files that can be read. Convert a key to unencrypted PKCS #8 with: openssl pkcs8 -topk8 -nocrypt -in KEY");
  }

  private static KeyStore emptyStore() throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    return store;
  }

  private static X509Certificate[] read(Path file) throws IOException, GeneralSecurityException {
    try (InputStream in = Files.newInputStream(file)) {
      return CertificateUtils.getX509Certificates(in);
    }
  }
}
