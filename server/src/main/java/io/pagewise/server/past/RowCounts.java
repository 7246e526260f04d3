package io.pagewise.server.past;

import io.pagewise.pages.change.TableEffect;

/// Rows inserted, updated and deleted.
final class RowCounts {
  long inserted;
  long updated;
  long deleted;

  RowCounts add(TableEffect effect) {
    inserted += effect.inserted();
    updated += effect.updated();
    deleted += effect.deleted();
    return this;
  }

  long total() {
    return inserted + updated + deleted;
  }
}
