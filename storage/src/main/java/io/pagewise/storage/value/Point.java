package io.pagewise.storage.value;

/// A `point`.
public record Point(double x, double y) {}
