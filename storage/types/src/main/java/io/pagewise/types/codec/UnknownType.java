package io.pagewise.types.codec;

/// The cause of an error about a type whose bytes are not known. Whoever knows which column has the
/// type can then name it.
public final class UnknownType extends RuntimeException {
  private final int oid;

  UnknownType(int oid) {
    super(null, null, false, false);
    this.oid = oid;
  }

  public int oid() {
    return oid;
  }
}
