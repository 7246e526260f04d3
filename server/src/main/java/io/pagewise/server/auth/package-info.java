/// Who may log in: SCRAM against the source's roles or a password file, and TLS.
@NullMarked
package io.pagewise.server.auth;

import org.jspecify.annotations.NullMarked;
