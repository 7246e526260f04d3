package io.pagewise.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.testkit.Command;
import io.pagewise.testkit.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// The Helm chart, on a real API server.
@Tag("slow")
class ChartTest {
  private static final String REQUIRED = "image.repository=pagewise,source.existingClaim=backup";
  private static ControlPlane kubernetes;

  private final String namespace = "test-" + UUID.randomUUID();

  @BeforeAll
  static void start() throws IOException {
    Deployment.assumeToolsOf(ChartTest.class);
    kubernetes = new ControlPlane();
  }

  @AfterAll
  static void stop() {
    if (kubernetes != null) {
      kubernetes.close();
    }
  }

  private Command install(String settings, String... more) {
    var words =
        new ArrayList<>(List.of("upgrade", "--install", "shop", Deployment.file("helm/pagewise")));
    words.addAll(
        List.of(
            "--namespace", namespace, "--create-namespace", "--set", REQUIRED, "--set", settings));
    words.addAll(List.of(more));
    return kubernetes.command("helm", words.toArray(String[]::new));
  }

  private String get(String what, String path) {
    return kubernetes
        .command("kubectl", "get", what, "--namespace", namespace, "-o", "jsonpath={" + path + "}")
        .run();
  }

  private List<String> arguments(String component) {
    return List.of(
        get("deployment/shop-pagewise-" + component, ".spec.template.spec.containers[0].args[*]")
            .split(" "));
  }

  @Test
  void installsRestrictedPodsAndKeepsItsSecretsThroughAnUpgrade() {
    assertThat(install("login.user=reader").run()).contains("-U reader");
    assertThat(get("deployments", ".items[*].spec.replicas")).isEqualTo("1 2");
    assertThat(get("secrets", ".items[*].metadata.name"))
        .contains("shop-pagewise-login", "shop-pagewise-client-tls", "shop-pagewise-cluster-tls");
    assertThat(get("service/shop-pagewise-discovery", ".spec.clusterIP")).isEqualTo("None");
    assertThat(get("service/shop-pagewise-discovery", ".spec.publishNotReadyAddresses"))
        .isEqualTo("true");
    assertThat(get("poddisruptionbudgets", ".items[*].spec.maxUnavailable")).isEqualTo("1");
    assertThat(get("networkpolicies", ".items[*].spec.ingress[*].ports[*].port"))
        .isEqualTo("47500 47100 47600 5444");
    assertThat(get("deployments", "..volumeMounts[?(@.name=='source')].readOnly"))
        .isEqualTo("true true");

    kubernetes
        .command(
            "kubectl",
            "label",
            "namespace",
            namespace,
            "pod-security.kubernetes.io/enforce=restricted")
        .run();
    for (String component : List.of("coordinator", "executor")) {
      String pod =
          """
          {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "%s"}, "spec": %s}"""
              .formatted(
                  component, get("deployment/shop-pagewise-" + component, ".spec.template.spec"));
      assertThat(
              kubernetes
                  .command("kubectl", "create", "--namespace", namespace, "-f", "-")
                  .input(pod)
                  .run())
          .contains("created");
    }

    String generated = ".items[?(@.metadata.labels.app\\.kubernetes\\.io/name=='pagewise')].data";
    String before = get("secrets", generated);
    install("login.user=reader,executors.replicas=5").run();
    assertThat(get("deployments", ".items[*].spec.replicas")).isEqualTo("1 5");
    assertThat(get("secrets", generated)).contains("password", "tls.key").isEqualTo(before);
  }

  @Test
  void valuesBecomeFlagsThatPagewiseKnows() {
    install(
            "source.path=base,source.walPath=wal,source.untilLsn=0/3000000,source.tablespaces./old=new,"
                + "source.approximateCollations=true,login.existingSecret=mine,tls.client.existingSecret=public,"
                + "tls.cluster.existingSecret=private,executors.extraArgs={--threads=3},executors.nodeSelector.disk=fast,"
                + "source.stanza=main,source.backup=monday,coordinator.tempSizeLimit=1.5G")
        .run();
    assertThat(get("secrets", ".items[*].type")).isEqualTo("helm.sh/release.v1");
    assertThat(get("deployments", "..secretName")).isEqualTo("public private mine private");
    assertThat(get("deployments", "..nodeSelector.disk")).isEqualTo("fast");
    assertThat(arguments("executor")).endsWith("--temp-limit=18432MB", "--threads=3");
    assertThat(arguments("coordinator")).contains("--temp-limit=1287MB");
    for (String component : List.of("coordinator", "executor")) {
      List<String> arguments = arguments(component);
      assertThat(arguments)
          .contains(
              "--pgdata=/data/base",
              "--wal-dir=/data/wal",
              "--until-lsn=0/3000000",
              "--tablespace=/old=/data/new",
              "--approximate-collations");
      String help =
          Command.of(Folders.root().resolve("pagewise").toString(), arguments.getFirst(), "--help")
              .environment("PAGEWISE_AOT", "off")
              .run();
      arguments.stream()
          .skip(1)
          .forEach(flag -> assertThat(help).containsPattern(flag.split("=")[0] + "[=\\s]"));
    }
  }

  @Test
  void anS3SourceNeedsNoVolume() throws IOException {
    Path values =
        Files.writeString(
            Folders.scratch("values").resolve("values.yaml"),
            """
            source:
              s3: {url: "s3://backups/shop/", endpoint: "http://store.backups:9000", region: nowhere, existingSecret: keys, caSecret: authority}
              walPath: wal
              follow: true
              passphraseSecret: cipher
            serviceAccount: {annotations: {role: reader}}
            coordinator: {extraArgs: [--max-message-size, 10000000]}
            executors:
              autoscaling: {enabled: true}
              cacheVolume: {ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}}}}
            """);
    install("source.existingClaim=", "--values", values.toString()).run();
    for (String component : List.of("coordinator", "executor")) {
      assertThat(arguments(component))
          .contains("--pgdata=s3://backups/shop", "--wal-dir=s3://backups/shop/wal", "--follow");
      assertThat(get("deployment/shop-pagewise-" + component, ".spec.template.spec"))
          .contains(
              "AWS_ENDPOINT_URL",
              "AWS_REGION",
              "AWS_CA_BUNDLE",
              "\"keys\"",
              "\"cipher\"",
              "\"serviceAccountName\":\"shop-pagewise\"")
          .doesNotContain("/data");
    }
    assertThat(arguments("coordinator")).endsWith("10000000");
    assertThat(get("deployments", "..containers[0].resources.requests.ephemeral-storage"))
        .isEqualTo("20Gi");
    assertThat(get("deployment/shop-pagewise-executor", "..volumes[?(@.name=='temp')]"))
        .contains("volumeClaimTemplate");
    assertThat(get("serviceaccount/shop-pagewise", ".metadata.annotations.role"))
        .isEqualTo("reader");
    assertThat(get("hpa", ".items[*].spec['minReplicas','maxReplicas']")).isEqualTo("2 8");
    assertThat(get("networkpolicies", ".items[*].spec.egress[*].ports[*].port"))
        .endsWith("443 9000");
  }

  @Test
  void withoutExecutorsOrClientsNothingIsLeftOpen() {
    install("executors.replicas=0,tls.client.enabled=false,networkPolicy.clientsFrom=null").run();
    assertThat(get("deployments,services,poddisruptionbudgets", ".items[*].metadata.name"))
        .isEqualTo("shop-pagewise-coordinator shop-pagewise");
    assertThat(arguments("coordinator"))
        .contains("--no-tls", "--pgdata=/data")
        .noneMatch(flag -> flag.startsWith("--cluster"));
    assertThat(get("networkpolicies", ".items[*].spec.ingress[*].ports[*].port"))
        .doesNotContain("5444");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      executors.replica=3                        | replica
      executors.replicas=-1                      | replicas
      source.path=/backup                        | path
      image.repository=                          | Set image.repository
      source.existingClaim=                      | exactly one of source.existingClaim
      source.untilLsn=0/1,source.untilTime=noon  | only one of source.untilTime
      source.s3.url=s3://backups                 | exactly one of source.existingClaim
          source.follow=true,source.untilLsn=0/1     | source.follow cannot
          login.user=a,login.existingSecret=b        | only one of login.user
      """)
  void badValuesAreRefusedByName(String settings, String message) {
    Command.Result result = install(settings).attempt();
    assertThat(result.exitCode()).isNotZero();
    assertThat(result.errors()).contains(message);
  }
}
