package io.pagewise.extensions.intarray;

import io.pagewise.extensions.Formula;

/// A `query_int`.
public record IntegerFormula(Formula<Integer> formula) {}
