import { createPinia } from 'pinia'
import { createApp } from 'vue'
import App from './App.vue'
import './styles.css'
import './common/job.css'

createApp(App).use(createPinia()).mount('#app')
