package io.pagewise.cluster.grid;

import io.pagewise.cluster.task.Member;
import java.util.Map;
import java.util.Optional;
import org.apache.ignite.cluster.ClusterNode;

/// What a node says of itself when it joins.
///
/// @param name its discovery address, as `host:port`
/// @param files the identity of its source
public record Badge(
    boolean coordinator, String name, int flightPort, String version, String files) {
  static Badge of(ClusterNode node) {
    return new Badge(
        Boolean.TRUE.equals(node.attribute("pagewise.coordinator")),
        text(node, "pagewise.name"),
        node.attribute("pagewise.flight-port") instanceof Integer port ? port : 0,
        text(node, "pagewise.version"),
        text(node, "pagewise.files"));
  }

  private static String text(ClusterNode node, String attribute) {
    return String.valueOf(node.<Object>attribute(attribute));
  }

  /// The name of its Ignite instance, which can have no colon.
  String instanceName() {
    return name.replace(':', '-');
  }

  Member asMember(String id) {
    return new Member(id, name, name.substring(0, name.lastIndexOf(':')), flightPort);
  }

  Map<String, Object> attributes() {
    return Map.of(
        "pagewise.coordinator",
        coordinator,
        "pagewise.name",
        name,
        "pagewise.version",
        version,
        "pagewise.files",
        files,
        "pagewise.flight-port",
        flightPort);
  }

  /// Why the two nodes must not work together, if so.
  public Optional<String> difference(Badge other) {
    if (!version.equals(other.version)) {
      return Optional.of(
          "the Pagewise version differs: %s runs %s, and %s runs %s"
              .formatted(name, version, other.name, other.version));
    }
    return files.equals(other.files)
        ? Optional.empty()
        : Optional.of(
            "the files differ: %s has %s, and %s has %s"
                .formatted(name, files, other.name, other.files));
  }
}
