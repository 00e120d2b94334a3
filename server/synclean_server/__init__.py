"""The synclean service: in this process through `service.Service`, or over gRPC through `server`."""
