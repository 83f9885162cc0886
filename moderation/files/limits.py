"""The largest input that Flagdesk takes."""

MB = 1024 * 1024

MAX_POST_LENGTH = 100_000
MAX_NAME_LENGTH = 200
MAX_LINK_LENGTH = 2_000
MAX_ROW_LENGTH = 2_000_000
MAX_LINES_IN_ROW = 5_000
MAX_COLUMNS = 2_000
MAX_JSON_DEPTH = 50
MAX_UPLOAD_BYTES = 1024 * MB
MAX_UNPACKED_XLSX_BYTES = 400 * MB
MAX_UNPACKED_ZIP_BYTES = 4096 * MB
# Text packs to about a third; only a file made to exhaust the server packs this well.
MAX_PACKING_RATIO = 200
