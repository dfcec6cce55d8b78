<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, nextTick, onMounted, onUnmounted, reactive, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { toErrorData } from '../../src-engine/errors'
import { chooseFile, DialogCard, NoticeBox, Task, useSessionStore } from '../common'
import { api } from '../host'
import { CONSISTENCY_MEANINGS, formOf, lacksPassword, loginOf, type ClusterForm } from './cluster-form'
import type { ClusterQuestion } from './clusters-store'

const props = defineProps<{ question: ClusterQuestion }>()
const emit = defineEmits<{ answer: [name?: string] }>()

const { saved, verb } = props.question
const session = useSessionStore()
const root = useTemplateRef('root')
const form = reactive<{ -readonly [Field in keyof ClusterForm]: ClusterForm[Field] }>(formOf(saved))
const failure = ref(props.question.failure)
const task = shallowRef<Task>()
const canKeep = ref<boolean>()

const title = saved ? `Connection to ${saved.settings.name}` : 'Connect to a cluster'
const login = computed(() => loginOf({ ...form, keepPassword: form.keepPassword && canKeep.value !== false }, saved))
const hasUser = computed(() => login.value.settings.user !== undefined)

// Asking can bring up the system's own question, so it waits until there is a password to keep.
watch(hasUser, async (has) => has && (canKeep.value ??= await api.canKeepPasswords()), { immediate: true })

async function chooseCaFile(): Promise<void> {
  const path = await chooseFile({ purpose: 'open', title: 'Choose a CA file', extensions: ['pem', 'crt', 'cer'] })
  if (path !== undefined) form.caFile = path
}

async function submit(): Promise<void> {
  const asked = login.value
  if (task.value) return
  failure.value = asked.settings.contactPoints.length === 0 ? 'Enter the address of at least one node' : undefined
  if (failure.value !== undefined) return
  task.value = Task.start()
  try {
    await task.value.call('Connecting…', (id) => api.saveCluster(id, asked))
    if (!task.value.cancelling) emit('answer', asked.settings.name)
  } catch (error) {
    failure.value = toErrorData(error).message
  }
  task.value = undefined
}

onMounted(async () => {
  await nextTick()
  const wantsPassword = saved && (lacksPassword(saved) || (failure.value !== undefined && hasUser.value))
  root.value?.querySelector<HTMLElement>(wantsPassword ? '#cluster-password' : '#cluster-points')?.focus()
})
onUnmounted(() => task.value?.cancel())
</script>

<template>
  <DialogCard :label="title" :width="560" @close="emit('answer')">
    <form ref="root" class="dialog-form" autocomplete="off" spellcheck="false" @submit.prevent="submit">
      <h2 class="wide clipped">{{ title }}</h2>
      <label for="cluster-points">Contact points</label>
      <input
        id="cluster-points"
        v-model="form.contactPoints"
        class="field"
        placeholder="10.0.0.1, db.example.com:9042"
      />
      <label for="cluster-centre">Data centre</label>
      <div class="line">
        <input id="cluster-centre" v-model="form.dataCentre" class="field spacer" />
        <label for="cluster-consistency">Consistency</label>
        <select id="cluster-consistency" v-model="form.consistency" class="field">
          <option v-for="(meaning, level) in CONSISTENCY_MEANINGS" :key="level" :title="meaning">{{ level }}</option>
        </select>
      </div>
      <template v-if="!saved">
        <label for="cluster-name">Name</label>
        <input
          id="cluster-name"
          v-model="form.name"
          class="field"
          maxlength="100"
          :placeholder="login.settings.name || 'For the list of saved connections'"
        />
      </template>

      <hr class="wide" />
      <label for="cluster-user">User</label>
      <input id="cluster-user" v-model="form.user" class="field" placeholder="Empty if the cluster asks for none" />
      <template v-if="hasUser">
        <label for="cluster-password">Password</label>
        <input
          id="cluster-password"
          v-model="form.password"
          class="field"
          type="password"
          autocomplete="new-password"
          :placeholder="saved && saved.password !== 'none' ? 'Unchanged' : ''"
        />
        <p v-if="canKeep === false" class="second muted">
          The password is not kept, since
          {{ session.nativeDialogs ? 'this system has no keyring' : 'Sibyl in a browser has no keyring' }}. You are
          asked for it each time.
        </p>
        <label v-else class="second line">
          <input v-model="form.keepPassword" type="checkbox" /> Keep the password, encrypted by the system's keyring
        </label>
      </template>
      <label class="second line">
        <input v-model="form.tls" type="checkbox" /> Use TLS
        <span v-if="form.tls" class="muted">Each node's certificate is verified.</span>
        <span v-else-if="hasUser" class="caution">Without it, the password is sent unencrypted.</span>
      </label>
      <template v-if="form.tls">
        <label for="cluster-ca">CA file</label>
        <div class="line">
          <input
            id="cluster-ca"
            v-model="form.caFile"
            class="field spacer"
            placeholder="Empty for a public authority"
          />
          <NButton size="small" @click="chooseCaFile().catch(session.report)">Choose…</NButton>
        </div>
      </template>

      <hr class="wide" />
      <label class="second line">
        <input v-model="form.readOnly" type="checkbox" /> Read-only
        <span v-if="form.readOnly" class="muted">Sibyl sends nothing that changes the cluster.</span>
        <span v-else class="caution">Statements and edits change the cluster.</span>
      </label>

      <NoticeBox v-if="failure" class="wide" tone="error">{{ failure }}</NoticeBox>
      <div class="wide line">
        <span class="spacer muted" role="status">{{ task ? 'Connecting…' : '' }}</span>
        <NButton size="small" @click="emit('answer')">Cancel</NButton>
        <NButton size="small" type="primary" attr-type="submit" :aria-busy="task !== undefined">{{ verb }}</NButton>
      </div>
    </form>
  </DialogCard>
</template>

<style scoped>
form.dialog-form {
  grid-template-columns: 96px minmax(0, 1fr);
  align-items: center;
  gap: 8px 10px;
}
h2 {
  margin-bottom: 4px;
}
hr {
  width: 100%;
  margin: 2px 0;
  border: 0;
  border-top: 1px solid var(--border);
}
.wide {
  grid-column: 1 / -1;
}
.second {
  grid-column: 2;
}
[type='checkbox'] {
  margin: 0;
}
.caution {
  color: var(--warning);
}
</style>
