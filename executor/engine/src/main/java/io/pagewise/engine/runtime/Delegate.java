package io.pagewise.engine.runtime;

import io.pagewise.engine.plan.Exchange;

/// Brings a query the rows that other nodes compute.
public interface Delegate {
  Source open(Exchange exchange, QueryContext context);
}
