package io.pagewise.server.session;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.runtime.SessionState;
import io.pagewise.pages.catalog.LargeObject;
import io.pagewise.sql.access.Privilege;
import io.pagewise.sql.access.Privileges;
import io.pagewise.sql.access.Securable;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.ObjectKind;
import io.pagewise.types.system.ObjectRow;
import io.pagewise.types.system.SystemTables;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The functions that read large objects, and the descriptors that one transaction has open.
public final class LargeObjects {
  private static final int READ = 0x40000;
  private static final int WRITE = 0x20000;
  private static final int MOST_OPEN = 100_000;
  private static final int MOST_BYTES = (1 << 30) - 5;
  private static final long LONGEST = Integer.MAX_VALUE * 2048L;

  private static final class Descriptor {
    final LargeObject object;
    long position;

    Descriptor(LargeObject object) {
      this.object = object;
    }
  }

  private final Map<Integer, Descriptor> open = new HashMap<>();
  private final BitSet taken = new BitSet();

  LargeObjects() {}

  synchronized void closeAll() {
    open.clear();
    taken.clear();
  }

  private synchronized int add(LargeObject object) {
    if (open.size() == MOST_OPEN) {
      throw new PagewiseException(
              SqlState.PROGRAM_LIMIT_EXCEEDED,
              "a transaction may open at most " + MOST_OPEN + " large objects at once")
          .withHint("Close some with lo_close.");
    }
    int number = taken.nextClearBit(0);
    taken.set(number);
    open.put(number, new Descriptor(object));
    return number;
  }

  private synchronized Descriptor find(int number, boolean closing) {
    Descriptor found = closing ? open.remove(number) : open.get(number);
    if (found == null) {
      throw new PagewiseException(
          SqlState.UNDEFINED_OBJECT, "invalid large-object descriptor: " + number);
    }
    taken.set(number, !closing);
    return found;
  }

  private static LargeObjects of(CallContext call) {
    return SessionFunctions.session(call).largeObjects();
  }

  private static LargeObject readable(CallContext call, long oid) {
    SystemTables system = call.catalog().system();
    ObjectRow row =
        ObjectKind.LARGE_OBJECT
            .find(system, (int) oid)
            .orElseThrow(
                () ->
                    new PagewiseException(
                        SqlState.UNDEFINED_OBJECT, "large object " + oid + " does not exist"));
    SessionState session = call.session();
    if (!session.readsEverything()
        && session.authority().isEmpty()
        && !session.setting("lo_compat_privileges").orElseThrow().equals("on")
        && !new Privileges(system)
            .has(session.role(), Securable.LARGE_OBJECT, row.oid(), Privilege.SELECT)) {
      throw Privileges.denied("large object", Long.toString(oid));
    }
    return call.catalog().largeObject(row.oid());
  }

  @Builtin("be_lo_get")
  public static byte[] get(CallContext call, long oid) {
    LargeObject object = readable(call, oid);
    return read(object, 0, object.size());
  }

  @Builtin("be_lo_get_fragment")
  public static byte[] get(CallContext call, long oid, long from, int length) {
    if (length < 0) {
      throw new PagewiseException(
          SqlState.INVALID_PARAMETER_VALUE, "requested length cannot be negative");
    }
    return read(readable(call, oid), checked(from), length);
  }

  private static byte[] read(LargeObject object, long from, long wanted) {
    long length = wanted > MOST_BYTES ? Math.min(wanted, object.size() - from) : wanted;
    if (length > MOST_BYTES) {
      throw new PagewiseException(
              SqlState.PROGRAM_LIMIT_EXCEEDED, "large object read request is too large")
          .withHint("Read it in parts.");
    }
    return length <= 0 ? new byte[0] : object.read(from, (int) length);
  }

  private static long checked(long position) {
    if (position < 0 || position > LONGEST) {
      throw new PagewiseException(
          SqlState.INVALID_PARAMETER_VALUE, "invalid large object seek target: " + position);
    }
    return position;
  }

  /// JDBC opens for writing unless it is told otherwise, so only a write itself is refused.
  @Builtin("be_lo_open")
  public static int open(CallContext call, long oid, int mode) {
    if ((mode & (READ | WRITE)) == 0) {
      throw new PagewiseException(
          SqlState.INVALID_PARAMETER_VALUE, "invalid flags for opening a large object: " + mode);
    }
    return of(call).add(readable(call, oid));
  }

  @Builtin("be_lo_close")
  public static int close(CallContext call, int descriptor) {
    var _ = of(call).find(descriptor, true);
    return 0;
  }

  @Builtin("be_loread")
  public static byte[] read(CallContext call, int descriptor, int length) {
    Descriptor open = of(call).find(descriptor, false);
    byte[] bytes = read(open.object, open.position, length);
    open.position += bytes.length;
    return bytes;
  }

  @Builtin("be_lo_lseek64")
  public static long seek(CallContext call, int descriptor, long offset, int whence) {
    Descriptor open = of(call).find(descriptor, false);
    long origin =
        switch (whence) {
          case 0 -> 0;
          case 1 -> open.position;
          case 2 -> open.object.size();
          default ->
              throw new PagewiseException(
                  SqlState.INVALID_PARAMETER_VALUE, "invalid whence setting: " + whence);
        };
    open.position = checked(origin + offset);
    return open.position;
  }

  @Builtin("be_lo_lseek")
  public static int seekNear(CallContext call, int descriptor, int offset, int whence) {
    return narrow(seek(call, descriptor, offset, whence));
  }

  @Builtin("be_lo_tell64")
  public static long position(CallContext call, int descriptor) {
    return of(call).find(descriptor, false).position;
  }

  @Builtin("be_lo_tell")
  public static int nearPosition(CallContext call, int descriptor) {
    return narrow(position(call, descriptor));
  }

  private static int narrow(long position) {
    if (position > Integer.MAX_VALUE) {
      throw new PagewiseException(
              SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
              "the position in the large object is out of range")
          .withHint("Use lo_lseek64 and lo_tell64.");
    }
    return (int) position;
  }

  @Builtin({
    "be_lo_creat", "be_lo_create", "be_lo_from_bytea", "be_lo_import", "be_lo_import_with_oid",
    "be_lo_put", "be_lo_truncate", "be_lo_truncate64", "be_lo_unlink", "be_lowrite"
  })
  @SuppressWarnings("DoNotCallSuggester")
  public static long write(CallContext call, @Nullable Object[] arguments) {
    throw new PagewiseException(
        SqlState.READ_ONLY_SQL_TRANSACTION,
        "cannot execute " + call.routine().name() + "() in a read-only transaction");
  }
}
