<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, useId } from 'vue'
import { inputValue } from '../common'
import type { ScreenProps } from '../workspace'
import AlterLimits from './AlterLimits.vue'
import DesignerFrame from './DesignerFrame.vue'
import { newKeyspace, replicaSets, type Replication, type Strategy } from './model/keyspace-design'
import { hasError } from './model/review'
import { keyspaceRules } from './model/rules'
import NameFields from './NameFields.vue'
import PairList from './PairList.vue'
import RemarkList from './RemarkList.vue'
import { useDesigner } from './use-designer'
import { useOpener } from './use-opener'

const STRATEGIES: Readonly<Record<Strategy, string>> = {
  SimpleStrategy: 'One number for the whole cluster. For trials.',
  NetworkTopologyStrategy: 'A number for each data centre. For production.',
}
const LIMITS = {
  'The keyspace’s name': 'Export its schema, run that under a new name, and move the rows by export and import.',
}
const MOST_DRAWN = 12

const props = defineProps<ScreenProps<'keyspace-designer'>>()
const { keyspace } = props.tab.subject
const schema = computed(() => props.connection.schema)
const group = useId()

const designer = useDesigner(props, keyspaceRules(keyspace))
const { open, openDesign } = useOpener(props.tab, designer)

const design = computed(() => designer.design)
const replication = computed(() => design.value.replication)

function replicate(change: Partial<Replication>): void {
  designer.edit({ replication: { ...replication.value, ...change } })
}
</script>

<template>
  <DesignerFrame :designer="designer">
    <NameFields :designer="designer" :schema="schema" />
    <section>
      <h2 class="section-title">Replication</h2>
      <div role="radiogroup" aria-label="Strategy">
        <label v-for="(hint, strategy) in STRATEGIES" :key="strategy" class="line choice">
          <input
            type="radio"
            :name="group"
            :checked="replication.strategy === strategy"
            @change="replicate({ strategy })"
          />
          {{ strategy }} <span class="hint">{{ hint }}</span>
        </label>
      </div>
      <label v-if="replication.strategy === 'SimpleStrategy'" class="line">
        <span class="muted">Replication factor</span>
        <input
          class="field mono factor"
          inputmode="numeric"
          :value="replication.factor"
          :aria-invalid="hasError(designer.review.remarks, 'replication')"
          @input="replicate({ factor: inputValue($event) })"
        />
      </label>
      <template v-else>
        <p class="hint">
          Each data centre, spelled as <code>nodetool status</code> spells it, and its number of replicas.
        </p>
        <PairList
          :model-value="replication.centres"
          what="data centre"
          value-name="Replicas"
          start="3"
          @update:model-value="replicate({ centres: $event })"
        />
      </template>
      <RemarkList :remarks="designer.review.remarks" place="replication" />
    </section>
    <section>
      <h2 class="section-title">Options</h2>
      <label class="line choice">
        <input
          type="checkbox"
          :checked="design.durableWrites"
          @change="designer.edit({ durableWrites: !design.durableWrites })"
        />
        Durable writes <span class="hint">Without them, a cluster skips its commit log, and a crash loses writes.</span>
      </label>
    </section>

    <template #side>
      <AlterLimits v-if="designer.altering" :limits="LIMITS">
        <NButton size="small" @click="open({ screen: 'schema-script', keyspace })">Export its schema</NButton>
      </AlterLimits>
      <section aria-label="On a cluster">
        <h2 class="section-title">On a cluster</h2>
        <div v-for="({ name, replicas, summary }, place) in replicaSets(replication)" :key="place" class="centre">
          <p class="line">
            <span class="clipped spacer">{{ name }}</span>
            <span v-for="replica in Math.min(replicas, MOST_DRAWN)" :key="replica" class="replica" />
          </p>
          <p class="hint">{{ summary }}</p>
        </div>
        <p class="hint">
          Sibyl keeps one copy, whatever is chosen here. The choice goes into the schema that you export.
        </p>
      </section>
    </template>
    <template #next>
      <NButton size="small" type="primary" @click="open({ screen: 'table-designer', keyspace: design.name })"
        >Create a table</NButton
      >
      <NButton
        v-if="connection.capabilities.copyFromFile"
        size="small"
        @click="open({ screen: 'import', keyspace: design.name })"
        >Import a file</NButton
      >
      <NButton size="small" @click="open({ screen: 'type-designer', keyspace: design.name })">Create a type</NButton>
    </template>
    <template #anew>
      <NButton size="small" @click="openDesign({ screen: 'keyspace-designer' }, newKeyspace(), design)"
        >Design it anew</NButton
      >
    </template>
  </DesignerFrame>
</template>

<style scoped>
.choice {
  flex-wrap: wrap;
  min-height: 26px;
}
.choice input {
  margin: 0;
}
.factor {
  width: 64px;
}
.centre {
  padding: 6px 8px;
  border: 1px solid var(--border);
  border-radius: 6px;
}
.replica {
  flex: none;
  width: 10px;
  height: 10px;
  border-radius: 50%;
  background: var(--accent);
}
</style>
