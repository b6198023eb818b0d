/* TinyCC lacks this header of C11. These declarations let it compile the binding, but not link it.
 */
typedef int atomic_int;
typedef long long atomic_llong;
typedef enum { memory_order_relaxed, memory_order_acquire, memory_order_release } memory_order;

int atomic_exchange_explicit(atomic_int *object, int value, memory_order order);
void atomic_store_explicit(atomic_int *object, int value, memory_order order);
long long atomic_fetch_add_explicit(atomic_llong *object, long long amount, memory_order order);
