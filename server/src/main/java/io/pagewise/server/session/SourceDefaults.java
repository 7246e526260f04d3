package io.pagewise.server.session;

import io.pagewise.pages.History;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.control.ControlFile;
import io.pagewise.pages.page.Page;
import io.pagewise.server.setting.ClientEncoding;
import io.pagewise.server.setting.ConfigFiles;
import io.pagewise.server.setting.KnownSettings;
import io.pagewise.server.setting.Setting;
import io.pagewise.server.setting.SettingValues;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.system.DatabaseRow;
import io.pagewise.types.system.SystemRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/// The settings that a new session starts with: the source's configuration files, and then what
/// ALTER DATABASE and ALTER ROLE stored.
final class SourceDefaults {
  private final SettingValues configured;
  private final List<String> remarks = new ArrayList<>();

  SourceDefaults(History history, Map<String, String> ownFacts) {
    Map<String, String> written = ConfigFiles.read(history::readConfigFile, history.files()::list);
    SettingValues values = SettingValues.initial(history.majorVersion());
    for (var entry : written.entrySet()) {
      values = apply(values, entry.getKey(), entry.getValue(), remarks::add);
    }
    if (!written.containsKey("timezone")) {
      remarks.add("the source's configuration files name no time zone, so sessions start in UTC");
    }
    for (var fact : ownFacts.entrySet()) {
      values = values.with(fact.getKey(), fact.getValue());
    }
    ControlFile control = history.control();
    long buffers = values.number("shared_buffers");
    if (values.number("wal_buffers") < 0) {
      values =
          values.with(
              "wal_buffers",
              Integer.toString(Math.clamp(buffers / 32, 8, control.walSegmentSize() / Page.SIZE)));
    }
    configured =
        values
            .with("data_checksums", Boolean.toString(control.checksums()))
            .with("wal_segment_size", Integer.toString(control.walSegmentSize()))
            .with("segment_size", Integer.toString(control.blocksPerSegment()))
            .with("server_version", Version.ofServer(history.majorVersion()))
            .with("server_version_num", Integer.toString(history.majorVersion() * 10_000));
  }

  /// What start-up should tell the user.
  List<String> remarks() {
    return remarks;
  }

  SettingValues forSession(Catalog catalog, int role, Consumer<String> ignored) {
    DatabaseRow database = catalog.system().database();
    String encoding = catalog.types().encoding().name();
    SettingValues values =
        configured
            .with("server_encoding", encoding)
            .with(
                "client_encoding", ClientEncoding.find(encoding).orElse(ClientEncoding.UTF8).name())
            .with("lc_collate", database.lcCollate())
            .with("lc_ctype", database.lcCtype());
    int oid = database.oid();
    // The more specific a row, the later it applies.
    for (int[] scope : new int[][] {{0, 0}, {oid, 0}, {0, role}, {oid, role}}) {
      for (SystemRow row : catalog.system().where("pg_db_role_setting", "setdatabase", scope[0])) {
        for (String entry :
            row.oid("setrole") == scope[1] ? row.texts("setconfig") : List.<String>of()) {
          int equals = entry.indexOf('=');
          values = apply(values, entry.substring(0, equals), entry.substring(equals + 1), ignored);
        }
      }
    }
    return values;
  }

  /// A source's planner settings were tuned for another planner.
  private static SettingValues apply(
      SettingValues values, String name, String value, Consumer<String> ignored) {
    Optional<Setting> setting =
        KnownSettings.find(name)
            .filter(
                known ->
                    !known.context().equals("internal")
                        && !known.category().equals("Planning")
                        && !known.key().equals(SessionContext.AS_OF));
    try {
      return setting.isPresent() ? values.with(setting.get(), value) : values;
    } catch (PagewiseException e) {
      ignored.accept("the source's setting of " + name + " is ignored: " + e.message());
      return values;
    }
  }
}
