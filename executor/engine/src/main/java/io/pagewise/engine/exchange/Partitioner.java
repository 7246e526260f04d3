package io.pagewise.engine.exchange;

import io.pagewise.engine.hash.KeyColumn;
import io.pagewise.engine.plan.Exchange;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.Hashing;
import io.pagewise.engine.vector.Vector;
import io.pagewise.types.codec.Likeness;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Picks the partitions of rows. That depends on nothing but the values of their keys, and not on
/// the order of those, so rows that were divided for one operator may serve the next.
public final class Partitioner {
  /// Keeps the rows of one partition from crowding a part of a hash table.
  private static final long SALT = 0x2545_F491_4F6C_DD1DL;

  private final Exchange exchange;
  private final List<KeyColumn> keys = new ArrayList<>();
  private final int partitions;
  private final int anyPartition;
  private final long[] hashes = new long[Batch.CAPACITY];

  /// @param anyPartition where the rows go that may go anywhere
  Partitioner(Exchange exchange, int partitions, int anyPartition, Types types) {
    this.exchange = exchange;
    this.partitions = partitions;
    this.anyPartition = anyPartition;
    for (int column : exchange.keys()) {
      TypeRef type = exchange.types().get(column);
      // Without its length, a char(n) hashes as those of other lengths do.
      var bare = new TypeRef(type.oid(), -1, type.collation());
      keys.add(new KeyColumn(bare, bare, grouping(type.collation(), types), true, types));
    }
  }

  private static int grouping(int collation, Types types) {
    return types.collations().forGrouping(collation);
  }

  /// Whether values of two columns that are equal under a collation get the same partition.
  public static boolean agree(TypeRef left, TypeRef right, int collation, Types types) {
    PgType one = types.get(left.oid());
    PgType other = types.get(right.oid());
    Likeness likeness = one.codec().equality(collation);
    return one.kind() == other.kind()
        && one.codec().equality(left.collation()) == likeness
        && other.codec().equality(right.collation()) == likeness
        && (likeness != Likeness.OPAQUE
            || (one.base().oid() == other.base().oid()
                && grouping(left.collation(), types) == grouping(collation, types)
                && grouping(right.collation(), types) == grouping(collation, types)));
  }

  void assign(Batch batch, int[] partitionOfRow) {
    int size = batch.size();
    if (keys.isEmpty()) {
      Arrays.fill(partitionOfRow, 0, size, anyPartition);
      return;
    }
    Arrays.fill(hashes, 0, size, SALT);
    for (int key = 0; key < keys.size(); key++) {
      keys.get(key).addHashes(batch.column(exchange.keys().get(key)), size, hashes);
    }
    for (int row = 0; row < size; row++) {
      partitionOfRow[row] = (int) ((Hashing.mix(hashes[row]) >>> 32) * partitions >>> 32);
    }
    if (exchange.kind() == Exchange.Kind.HASH_NOT_NULL) {
      for (int column : exchange.keys()) {
        Vector vector = batch.column(column);
        for (int row = 0; row < size && vector.hasNulls(); row++) {
          partitionOfRow[row] = vector.isNull(row) ? anyPartition : partitionOfRow[row];
        }
      }
    }
  }
}
