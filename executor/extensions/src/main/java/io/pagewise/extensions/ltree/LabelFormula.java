package io.pagewise.extensions.ltree;

import io.pagewise.extensions.Formula;

/// An `ltxtquery`.
public record LabelFormula(Formula<LabelTest> formula) {
  @Override
  public String toString() {
    return formula.format();
  }
}
