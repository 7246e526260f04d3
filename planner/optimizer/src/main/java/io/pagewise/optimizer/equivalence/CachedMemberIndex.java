package io.pagewise.optimizer.equivalence;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Keeps members by relation and by partition, and remembers the answer for each set of relations.
/// So no look-up examines a member that it does not return.
public final class CachedMemberIndex implements MemberIndex {
  private final Map<Long, List<ClassMember>> byOwner = new HashMap<>();
  private final Map<Long, List<ClassMember>> bySet = new HashMap<>();
  private long relationsWithMembers;

  @Override
  public void add(ClassMember member) {
    byOwner
        .computeIfAbsent(owner(member.relation(), member.partition()), _ -> new ArrayList<>(1))
        .add(member);
    if (member.partition() == 0) {
      relationsWithMembers |= 1L << member.relation();
      bySet.clear();
    }
  }

  @Override
  public List<ClassMember> within(long relations) {
    return bySet.computeIfAbsent(relations & relationsWithMembers, this::collect);
  }

  private List<ClassMember> collect(long relations) {
    var found = new ArrayList<ClassMember>(Long.bitCount(relations));
    for (long rest = relations; rest != 0; rest &= rest - 1) {
      found.addAll(ofPartition(Long.numberOfTrailingZeros(rest), 0));
    }
    return found;
  }

  @Override
  public List<ClassMember> ofPartition(int relation, int partition) {
    return byOwner.getOrDefault(owner(relation, partition), List.of());
  }

  private static long owner(int relation, int partition) {
    return Integer.toUnsignedLong(partition) * Long.SIZE + relation;
  }
}
