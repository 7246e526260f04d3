package io.pagewise.server.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.pagewise.pages.check.CheckReport;
import io.pagewise.pages.check.Damage;
import io.pagewise.types.error.PagewiseException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;

/// What `check --json` prints. Programs rely on these names.
final class CheckJson {
  private interface Fields {
    void write(JsonGenerator json) throws IOException;
  }

  private CheckJson() {}

  static String of(CheckReport report) {
    return object(
        json -> {
          json.writeBooleanField("ok", report.isClean());
          json.writeStringField("source", report.description());
          json.writeBooleanField("checksums", report.checksums());
          json.writeNumberField("verified_files", report.verifiedFiles());
          json.writeArrayFieldStart("databases");
          for (CheckReport.DatabaseSummary database : report.databases()) {
            json.writeStartObject();
            json.writeStringField("name", database.name());
            json.writeNumberField("relations", database.relations());
            json.writeNumberField("blocks", database.blocks());
            json.writeEndObject();
          }
          json.writeEndArray();
          json.writeArrayFieldStart("damage");
          for (Damage damage : report.damage()) {
            write(json, damage);
          }
          json.writeEndArray();
        });
  }

  private static void write(JsonGenerator json, Damage damage) throws IOException {
    json.writeStartObject();
    json.writeStringField("database", damage.database().isEmpty() ? null : damage.database());
    json.writeStringField("relation", damage.relation().isEmpty() ? null : damage.relation());
    json.writeObjectField("block", damage.block() < 0 ? null : damage.block());
    json.writeStringField("sqlstate", damage.state().code());
    json.writeStringField("message", damage.message());
    json.writeEndObject();
  }

  /// For a source that could not be opened.
  static String of(PagewiseException error) {
    return object(
        json -> {
          json.writeBooleanField("ok", false);
          json.writeObjectFieldStart("error");
          json.writeStringField("sqlstate", error.code());
          json.writeStringField("message", error.message());
          json.writeStringField("detail", error.detail());
          json.writeStringField("hint", error.hint());
          json.writeEndObject();
        });
  }

  /// All but ASCII is escaped, so that stored names cannot steer a terminal.
  private static String object(Fields fields) {
    var text = new StringWriter();
    try (JsonGenerator json =
        new JsonFactory().createGenerator(text).setHighestNonEscapedChar('~')) {
      json.writeStartObject();
      fields.write(json);
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
