/// The commands of the `pagewise` program.
@NullMarked
package io.pagewise.server.cli;

import org.jspecify.annotations.NullMarked;
