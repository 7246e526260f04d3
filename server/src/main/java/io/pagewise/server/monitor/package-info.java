/// What operators see of a server: its log, its metrics and its probes.
@NullMarked
package io.pagewise.server.monitor;

import org.jspecify.annotations.NullMarked;
