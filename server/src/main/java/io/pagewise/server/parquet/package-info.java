/// Results as Parquet files, through the parts of parquet-java that need no Hadoop.
@NullMarked
package io.pagewise.server.parquet;

import org.jspecify.annotations.NullMarked;
