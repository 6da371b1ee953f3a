/** Copies a member's parameters. */
static inline walkon_status $PREFIX_get_params($CROWD crowd, walkon_id id, $PARAMS *params) {
    walkon_view view = {NULL, 0};
    walkon_status status = walkon_params($KIND, crowd.handle, id, params ? &view : NULL);
    if (status == WALKON_OK) *params = *(const $PARAMS *)view.data;
    return status;
}
