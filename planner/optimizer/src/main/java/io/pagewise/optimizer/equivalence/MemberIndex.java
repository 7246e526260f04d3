package io.pagewise.optimizer.equivalence;

import java.util.List;

/// Finds the members of one equivalence class.
public interface MemberIndex {
  void add(ClassMember member);

  /// The members that belong to a set of relations, not counting those of partitions.
  List<ClassMember> within(long relations);

  /// The members that were added for one partition of a relation.
  List<ClassMember> ofPartition(int relation, int partition);
}
