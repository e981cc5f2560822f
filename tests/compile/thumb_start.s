@ All that a freestanding Cortex-M program needs to run as a Linux process under qemu-arm.
    .syntax unified
    .thumb
    .global _start, putchar, memcpy, memmove, memset

    .thumb_func
_start:
    bl main
    movs r7, #1                 @ exit
    svc #0

    .thumb_func
putchar:
    push {r0, r7}
    movs r0, #1
    mov r1, sp
    movs r2, #1
    movs r7, #4                 @ write
    svc #0
    pop {r0, r7}
    bx lr

    .thumb_func
memmove:
    cmp r0, r1
    bls memcpy
1:  cbz r2, 2f
    subs r2, #1
    ldrb r3, [r1, r2]
    strb r3, [r0, r2]
    b 1b
2:  bx lr

    .thumb_func
memcpy:
    mov ip, r0
1:  cbz r2, 2f
    subs r2, #1
    ldrb r3, [r1], #1
    strb r3, [ip], #1
    b 1b
2:  bx lr

    .thumb_func
memset:
1:  cbz r2, 2f
    subs r2, #1
    strb r1, [r0, r2]
    b 1b
2:  bx lr
