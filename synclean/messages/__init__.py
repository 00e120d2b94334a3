"""Library values to protobuf messages and back, for both the server and the client."""
