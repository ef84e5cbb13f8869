// Preloaded into the cluster's processes. Hadoop's shuffle, application master and Pipes listen on
// every interface and have no setting for it, so this narrows the wildcard address to loopback.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/syscall.h>
#include <unistd.h>

int bind(int socket, __CONST_SOCKADDR_ARG address, socklen_t length) {
  const struct sockaddr *wanted = address.__sockaddr__;
  struct sockaddr_in v4;
  struct sockaddr_in6 v6;
  if (wanted->sa_family == AF_INET && address.__sockaddr_in__->sin_addr.s_addr == INADDR_ANY) {
    v4 = *address.__sockaddr_in__;
    v4.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    wanted = (const struct sockaddr *)&v4;
  } else if (wanted->sa_family == AF_INET6 &&
             IN6_IS_ADDR_UNSPECIFIED(&address.__sockaddr_in6__->sin6_addr)) {
    v6 = *address.__sockaddr_in6__;
    inet_pton(AF_INET6, "::ffff:127.0.0.1", &v6.sin6_addr);
    wanted = (const struct sockaddr *)&v6;
  }
  return syscall(SYS_bind, socket, wanted, length);
}
