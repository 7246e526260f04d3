/// Rows as bytes: the protocol's text and binary forms, COPY and CSV.
@NullMarked
package io.pagewise.server.format;

import org.jspecify.annotations.NullMarked;
