package io.pagewise.cluster.task;

/// A node that may hold rows.
///
/// @param id changes whenever it joins, and so may have forgotten them
/// @param name its cluster address, which stays
/// @param flightPort with `host`, where it serves them
public record Member(String id, String name, String host, int flightPort) {}
