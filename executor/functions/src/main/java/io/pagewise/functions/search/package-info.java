/// Full-text search: from text to words, and how well they match a query.
@NullMarked
package io.pagewise.functions.search;

import org.jspecify.annotations.NullMarked;
