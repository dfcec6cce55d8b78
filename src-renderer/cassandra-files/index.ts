export { default as CassandraFilesCommands } from './CassandraFilesCommands.vue'
