//! Calls of MCP tools, from the host's payload to the record.
