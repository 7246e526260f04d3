package io.pagewise.pages.recovery;

import io.pagewise.pages.control.Checkpoint;
import io.pagewise.pages.page.PageSource;
import io.pagewise.pages.wal.LogRecords;
import io.pagewise.pages.wal.NewMultixact;
import io.pagewise.pages.wal.TransactionEnd;
import io.pagewise.pages.wal.WalRecord;
import io.pagewise.types.datetime.Timeline;

/// Follows the time and the counters through WAL. They only advance, so passing the last record
/// again changes nothing. For one thread.
final class ReplayClock {
  private long position;
  private long end;

  /// A `timestamptz`.
  private long time;

  private int nextXid;
  private int nextMultixact;
  private int nextMember;

  ReplayClock(ReplayState start) {
    position = start.position();
    end = start.end();
    time = Timeline.of(start.moment().time());
    nextXid = start.horizon().nextXid();
    nextMultixact = start.horizon().nextMultixact();
    nextMember = start.horizon().nextMember();
  }

  long position() {
    return position;
  }

  ReplayState state() {
    return new ReplayState(
        new Moment(position, Timeline.toInstant(time)),
        end,
        new PageSource.Horizon(nextXid, nextMultixact, nextMember));
  }

  void pass(WalRecord record) {
    try {
      advance(record);
    } catch (IndexOutOfBoundsException _) {
      throw record.malformed();
    }
    position = record.start();
    end = record.end();
  }

  private void advance(WalRecord record) {
    sawXid(record.xid());
    if (TransactionEnd.matches(record)) {
      if (TransactionEnd.namesOtherXids(record)) {
        TransactionEnd.read(record).xids().forEach(this::sawXid);
      }
      time = Math.max(time, TransactionEnd.timestamp(record));
    } else if (NewMultixact.matches(record)) {
      var created = new NewMultixact(record);
      for (int i = 0; i < created.members(); i++) {
        sawXid(created.xid(i));
      }
      advanceMultixacts(created.id() + 1, created.firstMember() + created.members());
    } else if (LogRecords.isCheckpoint(record)) {
      Checkpoint checkpoint = LogRecords.checkpoint(record);
      sawXid(checkpoint.nextXid() - 1);
      advanceMultixacts(checkpoint.nextMultixact(), checkpoint.nextMember());
    }
  }

  private void sawXid(int xid) {
    if (xid != 0 && xid - nextXid >= 0) {
      nextXid = xid + 1;
    }
  }

  private void advanceMultixacts(int multixact, int member) {
    if (multixact - nextMultixact > 0) {
      nextMultixact = multixact;
      nextMember = member;
    }
  }
}
