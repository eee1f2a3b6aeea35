// A stub jumps through its slot. The slot starts out pointing at code that has `tailscope_bind` fill
// it, and then makes the call with its arguments untouched.

.macro lazy_function name, library
    .text
    .globl \name
    .hidden \name
    .type \name, @function
\name:
    jmp *2f(%rip)
1:  lea 2f(%rip), %r11
    jmp bind_and_call
    .data
    .balign 8
2:  .quad 1b, 3f, 4f
3:  .asciz "\library"
4:  .asciz "\name"
.endm

    .text
bind_and_call:
.irp register, rdi, rsi, rdx, rcx, r8, r9, rax
    push %\register
.endr
    sub $128, %rsp
.irp number, 0, 1, 2, 3, 4, 5, 6, 7
    movups %xmm\number, 16 * \number(%rsp)
.endr
    mov %r11, %rdi
    call tailscope_bind
    mov %rax, %r11
.irp number, 0, 1, 2, 3, 4, 5, 6, 7
    movups 16 * \number(%rsp), %xmm\number
.endr
    add $128, %rsp
.irp register, rax, r9, r8, rcx, rdx, rsi, rdi
    pop %\register
.endr
    jmp *%r11

#include "stubs.inc"

.section .note.GNU-stack, "", @progbits
