/// The front doors: the command line and PostgreSQL's protocol.
@NullMarked
package io.pagewise.server;

import org.jspecify.annotations.NullMarked;
