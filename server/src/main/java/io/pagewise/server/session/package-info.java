/// A connection's state and commands, apart from any protocol: settings, transactions, prepared
/// statements and portals.
@NullMarked
package io.pagewise.server.session;

import org.jspecify.annotations.NullMarked;
