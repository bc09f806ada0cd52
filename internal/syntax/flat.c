#include "flat.h"

uint32_t flatten(TSNode root, flat_node *out, uint32_t room, uint16_t max_depth) {
  uint32_t ancestors[max_depth + 1];
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  uint32_t count = 0;
  uint16_t depth = 0;
  bool more = true;
  while (more && count < room) {
    TSNode node = ts_tree_cursor_current_node(&cursor);
    out[count] = (flat_node){
        .start = ts_node_start_byte(node),
        .end = ts_node_end_byte(node),
        .symbol = ts_node_symbol(node),
        .depth = depth,
        .field = ts_tree_cursor_current_field_id(&cursor),
        .broken = ts_node_is_error(node) || ts_node_is_missing(node),
    };
    if (depth > 0) {
      out[ancestors[depth - 1]].children++;
    }
    ancestors[depth] = count++;
    if (depth < max_depth && ts_node_is_named(node) && ts_tree_cursor_goto_first_child(&cursor)) {
      depth++;
      continue;
    }
    while (more && !ts_tree_cursor_goto_next_sibling(&cursor)) {
      more = ts_tree_cursor_goto_parent(&cursor);
      depth--;
    }
  }
  ts_tree_cursor_delete(&cursor);
  return more ? 0 : count;
}
