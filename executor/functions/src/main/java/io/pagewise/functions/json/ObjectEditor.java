package io.pagewise.functions.json;

import static io.pagewise.engine.bytes.StoredJsonb.ABSENT;
import static io.pagewise.engine.bytes.StoredJsonb.isObject;
import static io.pagewise.engine.bytes.StoredJsonb.root;

import io.pagewise.engine.bytes.JsonbWriter;
import io.pagewise.engine.bytes.StoredJsonb;
import io.pagewise.engine.bytes.StoredResult;
import io.pagewise.engine.vector.NativeBytes;
import java.util.List;

/// What [JsonbEditing] does, on stored objects. For one worker. Results are as [StoredResult]
/// describes.
public final class ObjectEditor {
  /// An insertion moves all later members, so larger objects are left to the boxed functions.
  private static final int MOST_MEMBERS = 256;

  /// A member is its key's address and length, and its value's document and node.
  private static final int WIDTH = 4;

  private final JsonbWriter writer = JsonbWriter.ofAnyObjects();
  private final long[] members = new long[2 * MOST_MEMBERS * WIDTH];
  private final List<Key> path;
  private int end;

  record Key(long address, int length) {}

  /// @param path for [#set]
  ObjectEditor(List<Key> path) {
    this.path = path;
  }

  public long merge(long left, int leftLength, long right, int rightLength, StoredResult result) {
    long added = root(right, rightLength);
    if (!isEditable(right, added) || !load(left, root(left, leftLength))) {
      return StoredResult.DECLINED;
    }
    for (int i = 0, at = 0; i < StoredJsonb.size(right, added); i++) {
      long key = StoredJsonb.key(right, added, i);
      at =
          put(
              at,
              StoredJsonb.address(right, key),
              StoredJsonb.length(key),
              right,
              StoredJsonb.value(right, added, i));
    }
    return write(result);
  }

  public long delete(long document, int length, long key, int keyLength, StoredResult result) {
    if (!load(document, root(document, length))) {
      return StoredResult.DECLINED;
    }
    put(0, key, keyLength, 0, ABSENT);
    return write(result);
  }

  /// Declines unless the path leads through objects, and ends where a value may be put.
  public long set(
      long document, int length, long value, int valueLength, boolean create, StoredResult result) {
    return set(
        document, root(document, length), 0, value, root(value, valueLength), create, result);
  }

  private long set(
      long document,
      long node,
      int depth,
      long value,
      long valueNode,
      boolean create,
      StoredResult result) {
    Key key = path.get(depth);
    long old = StoredJsonb.member(document, node, key.address, key.length);
    if (!isEditable(document, node) || (old == ABSENT && !create)) {
      return StoredResult.DECLINED;
    }
    if (depth + 1 < path.size()) {
      long inner = set(document, old, depth + 1, value, valueNode, create, result);
      if (inner == StoredResult.DECLINED) {
        return inner;
      }
      value = result.address();
      valueNode = root(value, (int) inner);
    }
    load(document, node);
    put(0, key.address, key.length, value, valueNode);
    return write(result);
  }

  private static boolean isEditable(long document, long node) {
    return isObject(document, node) && StoredJsonb.size(document, node) <= MOST_MEMBERS;
  }

  private boolean load(long document, long node) {
    if (!isEditable(document, node)) {
      return false;
    }
    end = StoredJsonb.size(document, node) * WIDTH;
    for (int at = 0; at < end; at += WIDTH) {
      long key = StoredJsonb.key(document, node, at / WIDTH);
      store(
          at,
          StoredJsonb.address(document, key),
          StoredJsonb.length(key),
          document,
          StoredJsonb.value(document, node, at / WIDTH));
    }
    return true;
  }

  private void store(int at, long key, int keyLength, long document, long node) {
    members[at] = key;
    members[at + 1] = keyLength;
    members[at + 2] = document;
    members[at + 3] = node;
  }

  /// Searches from a place on, and returns the member's. Keys are in order of length, then bytes.
  private int put(int from, long key, int keyLength, long document, long node) {
    int at = from;
    int order = -1;
    for (; at < end; at += WIDTH) {
      int own = (int) members[at + 1];
      order = own != keyLength ? own - keyLength : NativeBytes.compare(members[at], own, key, own);
      if (order >= 0) {
        break;
      }
    }
    if (order != 0) {
      System.arraycopy(members, at, members, at + WIDTH, end - at);
      end += WIDTH;
    }
    store(at, key, keyLength, document, node);
    return at;
  }

  private long write(StoredResult result) {
    writer.begin();
    for (int at = 0; at < end; at += WIDTH) {
      if (members[at + 3] != ABSENT) {
        writer.addKey(members[at], (int) members[at + 1]);
      }
    }
    for (int at = 0; at < end; at += WIDTH) {
      if (members[at + 3] != ABSENT) {
        writer.addNode(members[at + 2], members[at + 3]);
      }
    }
    return writer.finish(result);
  }
}
