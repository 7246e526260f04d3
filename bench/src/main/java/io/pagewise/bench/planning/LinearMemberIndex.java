package io.pagewise.bench.planning;

import io.pagewise.optimizer.equivalence.ClassMember;
import io.pagewise.optimizer.equivalence.MemberIndex;
import java.util.ArrayList;
import java.util.List;

/// The baseline: one list of all members, those of partitions included, searched on each look-up.
final class LinearMemberIndex implements MemberIndex {
  private final List<ClassMember> members = new ArrayList<>();

  @Override
  public void add(ClassMember member) {
    members.add(member);
  }

  @Override
  public List<ClassMember> within(long relations) {
    return search(relations, 0);
  }

  @Override
  public List<ClassMember> ofPartition(int relation, int partition) {
    return search(1L << relation, partition);
  }

  private List<ClassMember> search(long relations, int partition) {
    var found = new ArrayList<ClassMember>();
    for (ClassMember member : members) {
      if (member.partition() == partition && (relations & 1L << member.relation()) != 0) {
        found.add(member);
      }
    }
    return found;
  }
}
