/// PostGIS: the types `geometry` and `geography`, and their text forms.
@NullMarked
package io.pagewise.extensions.postgis;

import org.jspecify.annotations.NullMarked;
