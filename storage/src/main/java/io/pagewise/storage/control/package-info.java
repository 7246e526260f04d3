/// The control file, and what differs among PostgreSQL's versions.
@NullMarked
package io.pagewise.storage.control;

import org.jspecify.annotations.NullMarked;
