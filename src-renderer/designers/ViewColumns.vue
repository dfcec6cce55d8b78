<script setup lang="ts">
import { computed } from 'vue'
import { printType } from '../../src-engine/cql'
import { isKeyColumn, type ColumnKind, type TableDefinition } from '../../src-engine/schema'
import { inputValue } from '../common'
import DragGrip from './DragGrip.vue'
import { placeOf } from './model/columns'
import { roleOf, storedColumns, type KeyPart } from './model/key'
import { hasError, type Remark } from './model/review'
import { FILTER_OPERATORS, type RowFilter, type ViewDesign } from './model/view-design'
import RemarkList from './RemarkList.vue'
import RoleMenu from './RoleMenu.vue'

const ROLES: readonly ColumnKind[] = ['partition', 'clustering', 'regular']

const props = defineProps<{ design: ViewDesign; base: TableDefinition; remarks: readonly Remark[] }>()
const emit = defineEmits<{ edit: [change: Partial<ViewDesign>]; move: [id: string, part?: KeyPart] }>()

const rows = computed(() =>
  storedColumns(props.base).map((column, place) => ({
    column,
    role: roleOf(props.design.key, column),
    filterable: isKeyColumn(props.base.columns[place]),
    filter: props.design.filters[column.id],
    included: !column.static && !props.design.omitted.includes(column.id),
  })),
)

function include(id: string, included: boolean): void {
  const others = props.design.omitted.filter((other) => other !== id)
  emit('edit', { omitted: included ? others : [...others, id] })
}

/** An operator that is not one clears the filter. */
function setFilter(id: string, written: string, value: string): void {
  const operator = FILTER_OPERATORS.find((known) => known === written)
  const filter: RowFilter | undefined = operator && { operator, value }
  emit('edit', { filters: { ...props.design.filters, [id]: filter } })
}
</script>

<template>
  <section>
    <h2 class="section-title">Columns</h2>
    <p class="hint">The key must keep every key column of {{ base.name }}, and can take one other.</p>
    <ul>
      <li v-for="{ column, role, filterable, filter, included } in rows" :key="column.id" class="row">
        <span v-if="column.static" />
        <DragGrip v-else :id="column.id" />
        <label class="line drag-picture">
          <input
            type="checkbox"
            :aria-label="`Include ${column.name}`"
            :checked="included"
            :disabled="role !== 'regular'"
            @change="include(column.id, !included)"
          />
          <code class="clipped" :title="`${column.name} ${printType(column.type)}`">
            {{ column.name }} <span class="muted">{{ printType(column.type) }}</span>
          </code>
        </label>
        <div class="line">
          <span v-if="column.static" class="hint">A view cannot hold it.</span>
          <select
            v-else-if="filterable"
            class="field"
            :value="filter?.operator ?? ''"
            :aria-label="`Filter on ${column.name}`"
            @change="setFilter(column.id, inputValue($event), filter?.value ?? '')"
          >
            <option value="">Any value</option>
            <option v-for="operator in FILTER_OPERATORS" :key="operator" :value="operator">Only {{ operator }}</option>
          </select>
          <input
            v-if="filter"
            class="field mono spacer"
            spellcheck="false"
            placeholder="value"
            :value="filter.value"
            :aria-label="`Value for ${column.name}`"
            :aria-invalid="hasError(remarks, placeOf(column))"
            @input="setFilter(column.id, filter.operator, inputValue($event))"
          />
        </div>
        <RoleMenu
          :model-value="role"
          :label="`Role of ${column.name}`"
          :roles="column.static ? [] : ROLES"
          @update:model-value="
            emit('move', column.id, $event === 'partition' || $event === 'clustering' ? $event : undefined)
          "
        />
        <RemarkList class="said" :remarks="remarks" :place="placeOf(column)" />
      </li>
    </ul>
  </section>
</template>

<style scoped>
.row {
  display: grid;
  grid-template-columns: 16px minmax(0, 1fr) minmax(0, 1fr) 124px;
  align-items: center;
  column-gap: 6px;
  padding: 2px 0;
}
select,
[type='checkbox'] {
  flex: none;
}
.said {
  grid-column: 2 / -1;
}
</style>
