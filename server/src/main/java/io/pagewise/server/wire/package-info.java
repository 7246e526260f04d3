/// PostgreSQL's frontend and backend protocol, version 3, on Netty.
@NullMarked
package io.pagewise.server.wire;

import org.jspecify.annotations.NullMarked;
