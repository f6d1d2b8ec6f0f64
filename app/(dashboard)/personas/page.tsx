import { placeScreen } from '../_health/place-screen'
import { screen } from '../screen'

export const metadata = { title: 'Personas' }

export default screen((context) => placeScreen('persona', context))
