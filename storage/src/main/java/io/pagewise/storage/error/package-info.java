/// Errors for the user, with PostgreSQL's codes.
@NullMarked
package io.pagewise.storage.error;

import org.jspecify.annotations.NullMarked;
