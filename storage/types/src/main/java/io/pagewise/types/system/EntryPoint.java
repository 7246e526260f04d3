package io.pagewise.types.system;

/// Where a function's compiled code is, which is what identifies it. An OID or a name does not: an
/// extension's differ between databases, and anyone may rename or imitate them.
///
/// @param library [#SERVER], or a file of PostgreSQL's library folder without its suffix
public record EntryPoint(String library, String symbol) {
  /// The library of what is compiled into the server. No file's name holds a NUL.
  public static final String SERVER = "\0";

  /// That of a function with no compiled code, such as one in PL/pgSQL.
  public static final EntryPoint NONE = new EntryPoint("", "");

  /// The symbols that stand for the input, output and send function of every type.
  public static final String TYPE_INPUT = "sql_type_input";

  public static final String TYPE_OUTPUT = "sql_type_output";
  public static final String TYPE_SEND = "sql_type_send";

  private static final int BYTEA = 17;
  private static final int CSTRING = 2275;

  private static final String LIBRARY_FOLDER = "$libdir/";
  private static final String SUFFIX = ".so";

  public static EntryPoint inServer(String symbol) {
    return new EntryPoint(SERVER, symbol);
  }

  /// @param file as `pg_proc` has it. One in another folder keeps its path, and so is taken for no
  ///   extension that Pagewise knows.
  public static EntryPoint inLibrary(String file, String symbol) {
    int start = file.startsWith(LIBRARY_FOLDER) ? LIBRARY_FOLDER.length() : 0;
    int end = file.length() - (file.endsWith(SUFFIX) ? SUFFIX.length() : 0);
    return new EntryPoint(file.substring(start, end), symbol);
  }

  /// For a type's own input, output or send function, the symbol under which its codec serves.
  public EntryPoint orCodec(int[] inputs, int result) {
    if (inputs.length == 0 || symbol.contains("typmod")) {
      return this;
    }
    if (inputs[0] == CSTRING && symbol.endsWith("in")) {
      return inServer(TYPE_INPUT);
    }
    if (inputs.length == 1 && result == CSTRING && symbol.endsWith("out")) {
      return inServer(TYPE_OUTPUT);
    }
    return inputs.length == 1 && result == BYTEA && symbol.endsWith("send")
        ? inServer(TYPE_SEND)
        : this;
  }
}
