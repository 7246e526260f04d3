package io.pagewise.pages.overlay;

import io.pagewise.pages.page.RelationFile;
import io.pagewise.pages.wal.WalRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The tallies of the transactions and subtransactions that have not ended. For one thread.
final class OpenTransactions {
  /// Up to this many tallies are searched one by one.
  private static final int FEW = 8;

  private static final class Writes {
    final List<Tally> tallies = new ArrayList<>(4);
    @Nullable Map<RelationFile, Tally> byFile;

    @Nullable Tally find(RelationFile file) {
      if (byFile != null) {
        return byFile.get(file);
      }
      for (int i = tallies.size() - 1; i >= 0; i--) {
        if (tallies.get(i).file.equals(file)) {
          return tallies.get(i);
        }
      }
      return null;
    }

    Tally add(Tally tally) {
      tallies.add(tally);
      if (byFile != null) {
        byFile.put(tally.file, tally);
      } else if (tallies.size() > FEW) {
        byFile =
            new HashMap<>(tallies.stream().collect(Collectors.toMap(Tally::file, each -> each)));
      }
      return tally;
    }
  }

  private final ToIntFunction<RelationFile> fileIds;
  private final Map<Integer, Writes> byXid = new HashMap<>();
  private @Nullable Writes latest;
  private int latestXid;

  OpenTransactions(ToIntFunction<RelationFile> fileIds) {
    this.fileIds = fileIds;
  }

  /// The tally that a record adds to.
  Tally tally(WalRecord record, RelationFile file) {
    Writes writes = latest;
    if (writes == null || latestXid != record.xid()) {
      latestXid = record.xid();
      writes = byXid.computeIfAbsent(latestXid, _ -> new Writes());
      latest = writes;
    }
    Tally tally = writes.find(file);
    if (tally == null) {
      tally = writes.add(new Tally(fileIds.applyAsInt(file), file, record.start()));
    }
    tally.last = record.start();
    return tally;
  }

  /// What some transactions have written together.
  List<Tally> sum(List<Integer> xids) {
    if (xids.size() == 1) {
      Writes only = byXid.get(xids.getFirst());
      return only == null ? List.of() : only.tallies;
    }
    var sum = new Writes();
    for (int xid : xids) {
      for (Tally part : sum(List.of(xid))) {
        Tally whole = sum.find(part.file);
        (whole != null ? whole : sum.add(new Tally(part.fileId, part.file, part.first))).add(part);
      }
    }
    return sum.tallies;
  }

  void forget(List<Integer> xids) {
    latest = null;
    xids.forEach(byXid::remove);
  }

  /// A crash ends transactions without a record.
  void forgetOlderThan(int xid) {
    latest = null;
    byXid.keySet().removeIf(open -> open - xid < 0);
  }
}
