package io.pagewise.cluster.stage;

import io.pagewise.engine.runtime.Share;

/// What one task of a stage reads.
///
/// @param node the name of the executor that should run it
/// @param divided the input of which it reads only piece `piece` of `pieces`, or -1
record Assignment(String node, Share share, int partition, int divided, int piece, int pieces) {
  static Assignment whole(String node, Share share, int partition) {
    return new Assignment(node, share, partition, -1, 0, 1);
  }
}
