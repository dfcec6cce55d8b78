<script setup lang="ts">
/** `limits` has what cannot be altered, and what to do instead. The slot takes buttons. */
defineProps<{ limits: Readonly<Record<string, string>> }>()
</script>

<template>
  <section aria-label="What Cassandra cannot alter">
    <h2 class="section-title">What Cassandra cannot alter</h2>
    <dl>
      <template v-for="(remedy, limit) in limits" :key="limit">
        <dt>{{ limit }}</dt>
        <dd class="hint">{{ remedy }}</dd>
      </template>
    </dl>
    <div v-if="$slots.default" class="line"><slot /></div>
  </section>
</template>

<style scoped>
dd + dt {
  margin-top: 4px;
}
</style>
