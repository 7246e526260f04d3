package io.pagewise.planner.access;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/// An item of an access control list. A stored list is a one-dimensional array whose items start
/// 20 bytes after the varlena header:
///
///     0 grantee oid    4 grantor oid    8 privileges, then grant options: 2 x u16, from 16 on 2 x u32
///
/// @param grantee a role, or 0 for PUBLIC
/// @param privileges bits of [Privilege]
/// @param options those that the grantee may pass on
public record Grant(int grantee, int grantor, int privileges, int options) {
  public static final int PUBLIC = 0;
  private static final int ITEMS_AT = 20;

  /// Reads an `aclitem[]`.
  public static List<Grant> decode(byte[] array, int majorVersion) {
    ByteBuffer bytes = ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
    boolean wide = majorVersion >= 16;
    int size = wide ? 16 : 12;
    var grants = new ArrayList<Grant>();
    for (int at = ITEMS_AT; at + size <= array.length; at += size) {
      grants.add(
          new Grant(
              bytes.getInt(at),
              bytes.getInt(at + 4),
              wide ? bytes.getInt(at + 8) : bytes.getChar(at + 8),
              wide ? bytes.getInt(at + 12) : bytes.getChar(at + 10)));
    }
    return grants;
  }
}
