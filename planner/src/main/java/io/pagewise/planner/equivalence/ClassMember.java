package io.pagewise.planner.equivalence;

import io.pagewise.executor.expr.Expr;

/// An expression of an equivalence class.
///
/// @param relation which member of the join it reads
/// @param partition 0 for an expression over the join's columns; otherwise a partition of that
///   member, and each input of `value` is then an attribute number of the partition
public record ClassMember(Expr value, int relation, int partition) {}
