package io.pagewise.bench.planning;

import io.pagewise.planner.equivalence.CachedMemberIndex;
import io.pagewise.planner.equivalence.MemberIndex;

/// The two ways for an equivalence class to find its members.
public enum MemberSearch {
  CACHED,
  LINEAR;

  MemberIndex newIndex() {
    return this == CACHED ? new CachedMemberIndex() : new LinearMemberIndex();
  }
}
