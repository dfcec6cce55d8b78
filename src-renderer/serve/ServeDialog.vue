<script setup lang="ts">
import { Copy } from '@vicons/tabler'
import { NButton, NInputNumber, NSwitch } from 'naive-ui'
import { computed, ref } from 'vue'
import { toErrorData } from '../../src-engine/errors'
import type { Serving } from '../../src-main/workbench/api'
import { DialogCard, IconButton, NoticeBox, useCopy } from '../common'
import { api } from '../host'

const TITLE = 'Serve to drivers and cqlsh'

const serving = defineModel<Serving | undefined>('serving', { required: true })
/** Null for any that is free. */
const port = defineModel<number | null>('port', { required: true })
defineEmits<{ close: [] }>()

const copy = useCopy()
const isBusy = ref(false)
const failure = ref<string>()

const facts = computed(() => {
  if (!serving.value) return []
  const { host, port: taken, dataCentre, user, password } = serving.value
  return [
    { label: 'Address', what: 'the address', text: `${host}:${taken}` },
    { label: 'Data centre', what: 'the data centre', text: dataCentre },
    { label: 'User', what: 'the user', text: user },
    { label: 'Password', what: 'the password', text: password },
    { label: 'Command', what: 'the command', text: `cqlsh ${host} ${taken} -u ${user}` },
  ]
})

async function turn(on: boolean): Promise<void> {
  isBusy.value = true
  failure.value = undefined
  try {
    serving.value = on ? await api.startServing(port.value ?? 0) : await api.stopServing().then(() => undefined)
  } catch (error) {
    failure.value = toErrorData(error).message
  }
  isBusy.value = false
}
</script>

<template>
  <DialogCard :label="TITLE" :width="480" @close="$emit('close')">
    <div class="dialog-form">
      <h2>{{ TITLE }}</h2>
      <p class="muted">
        Programs on this machine can use this directory in place of a Cassandra node, until you switch it off or close
        the directory.
      </p>
      <div class="line">
        <NSwitch :value="serving !== undefined" :loading="isBusy" aria-label="Serve" @update:value="turn" />
        <span>{{ serving ? 'On' : 'Off' }}</span>
        <span class="spacer" />
        <label v-if="!serving" class="line">
          Port
          <NInputNumber
            v-model:value="port"
            class="port"
            size="small"
            placeholder="Any free one"
            :min="0"
            :max="65535"
            :precision="0"
            :show-button="false"
          />
        </label>
      </div>
      <NoticeBox v-if="failure" tone="error">{{ failure }}</NoticeBox>
      <dl v-if="serving">
        <template v-for="{ label, what, text } in facts" :key="label">
          <dt class="muted">{{ label }}</dt>
          <dd class="line">
            <code>{{ text }}</code>
            <IconButton :icon="Copy" :label="`Copy ${what}`" @click="copy(text, what)" />
          </dd>
        </template>
      </dl>
    </div>
    <template #footer>
      <div class="bar buttons">
        <span v-if="serving" class="muted">Sibyl does not save the password.</span>
        <span class="spacer" />
        <NButton size="small" @click="$emit('close')">Close</NButton>
      </div>
    </template>
  </DialogCard>
</template>

<style scoped>
dl,
dd {
  margin: 0;
}
.line {
  min-height: 28px;
}
.buttons {
  padding: 0;
}
.port {
  width: 110px;
}
dl {
  display: grid;
  grid-template-columns: max-content 1fr;
  align-items: center;
  column-gap: 16px;
}
code {
  flex: 1;
  overflow-wrap: anywhere;
  user-select: all;
}
</style>
