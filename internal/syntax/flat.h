#include <stdbool.h>
#include <stdint.h>

// The binding links tree-sitter in but does not export its header, so these declare what is used of
// it. TestFlatTreesAreThoseOfTheBinding fails if another version lays them out differently.
typedef struct { uint32_t context[4]; const void *id, *tree; } TSNode;
typedef struct { const void *tree, *id; uint32_t context[3]; } TSTreeCursor;

uint16_t ts_node_symbol(TSNode);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
uint32_t ts_node_descendant_count(TSNode);
bool ts_node_is_named(TSNode);
bool ts_node_is_missing(TSNode);
bool ts_node_is_error(TSNode);
TSTreeCursor ts_tree_cursor_new(TSNode);
void ts_tree_cursor_delete(TSTreeCursor *);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);

typedef struct {
  uint32_t start, end, children;
  uint16_t symbol, depth;
  uint8_t field;
  bool broken;
} flat_node;

// flatten writes a tree to out in source order, and returns the number of nodes, or 0 if they do not fit.
uint32_t flatten(TSNode root, flat_node *out, uint32_t room, uint16_t max_depth);
