/* Preloaded into the command, it plays a network share that is over its quota: every write
   succeeds, and closing the file fails. Like CIFS, it also refuses to change permissions, and
   like SMB under macOS it cannot sync. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

int close(int fd) {
    struct stat file;
    const char *quota = getenv("QUOTA_BYTES");
    int is_over = quota && fstat(fd, &file) == 0 && S_ISREG(file.st_mode)
        && file.st_size > atol(quota) && (fcntl(fd, F_GETFL) & O_ACCMODE) == O_WRONLY;
    int result = syscall(SYS_close, fd);
    if (!is_over) return result;
    errno = EDQUOT;
    return -1;
}

int fchmod(int fd, mode_t mode) {
    errno = EPERM;
    return -1;
}

int fdatasync(int fd) {
    errno = getenv("SYNC_FAILS") ? EIO : ENOTSUP;
    return -1;
}
